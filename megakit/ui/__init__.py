"""What every page is written with: nodes, charts, forms and their inputs. It knows no game."""
