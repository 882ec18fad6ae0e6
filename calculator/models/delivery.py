from django.db import models

from calculator.models.table import Table


class Delivery(models.Model):
    """An item of a phone's outbox that has been carried out, and must not be again."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="deliveries")
    item = models.CharField(max_length=64)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("table", "item"), name="delivered_once"),)

    def __str__(self) -> str:
        return self.item
