"""`make pocket`: building the static site. It needs only the standard library, pip, Node.js and npm."""
