"""One module per page. Each defines a Flask `blueprint` with an `index` view, a `TITLE` for the menu, and
`NEEDS`, the file under the results folder without which the page is left out of the menu.
"""
