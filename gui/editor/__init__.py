"""The lesson editor: a sorter of pages, forms for the chosen page, and its preview."""
