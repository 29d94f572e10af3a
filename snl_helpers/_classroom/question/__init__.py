"""The answer box. `typed_text` and `judging` have twins in `../js/question/`, for the site."""
