from django.db import models
from django.utils import timezone

from calculator.models.keys import new_key


class LongImport(models.Model):
    """What the page that waits for one asks about. Any server can then answer it."""

    key = models.CharField(max_length=32, unique=True, default=new_key)
    heard_at = models.DateTimeField(default=timezone.now)
    back = models.TextField()  # the address of its form
    leads_to = models.TextField(blank=True)  # once it is done
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"import {self.pk}"
