"""One function for each route. Its parameters are the arguments that the route takes."""
