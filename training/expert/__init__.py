"""Train the expert network, on many deals at once. It needs a GPU to get anywhere."""
