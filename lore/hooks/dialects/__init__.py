"""One module per client. Each only translates: `read` its payload into an Event, `write` a Reply in its shape."""
