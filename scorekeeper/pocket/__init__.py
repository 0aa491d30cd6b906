"""The pocket edition: the same app, run on the phone itself by Pyodide inside a service worker."""
