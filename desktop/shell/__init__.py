"""What surrounds the pages: the sidebar, the menus, workspaces, preferences and the privacy page."""
