// Not a module: browsers refuse those under file://, and that is when the reader needs to be told.
if (location.protocol === "file:") {
  document.getElementById("from-disk").hidden = false;
} else {
  import("./main.js");
}
