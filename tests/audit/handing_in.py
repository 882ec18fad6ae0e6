from django.core.files.uploadedfile import SimpleUploadedFile

from tests.pages import Page
from tests.sheets.saving import as_text, sample

NIGHT = as_text(sample("night"))


def hand_in(client, content=NIGHT, name="night.csv"):
    sent = (
        {"text": content}
        if isinstance(content, str)
        else {"file": SimpleUploadedFile(name, content)}
    )
    return client.post("/audits/", sent)["Location"]


def checked(client, content=NIGHT, **choices):
    url = hand_in(client, content)
    client.post(f"{url}confirm/", choices)
    return url


def page(client, url):
    return Page(client.get(url, follow=True))
