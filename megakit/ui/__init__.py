"""What every page is drawn with: a tree of nodes, Plotly figures as dicts, and the assets."""
