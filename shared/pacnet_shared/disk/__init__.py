"""The one corner of this package that touches the disk. The rest never imports it."""
