from django.db import models


class Quota(models.Model):
    """How many of one thing an address has made in a day. The address itself is not kept."""

    holder = models.CharField(max_length=64, primary_key=True)
    day = models.DateField()
    used = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.day)
