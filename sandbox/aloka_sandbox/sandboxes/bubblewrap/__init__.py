"""The default sandbox: namespaces made by bubblewrap, with no daemon and no image."""
