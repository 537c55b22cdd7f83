"""The course as a static web site: `svmviz book`. See docs/book.md."""
