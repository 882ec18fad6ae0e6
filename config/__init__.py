"""The Django project: settings, URLs, the `suanhu` command and the server."""
