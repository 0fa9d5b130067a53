- id: lore-check
  name: lore check
  description: Stops a commit that adds a line which one of your Lore rules forbids.
  entry: lore check --staged
  language: python
  pass_filenames: false
