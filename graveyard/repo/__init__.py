"""Finding and reading repositories, without running or changing anything in them."""
