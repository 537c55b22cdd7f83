"""The half of the builder that runs in a notebook's kernel, where its labs and exercises are."""

MIME = "application/x-svmviz-book+json"  # of the outputs that describe them
