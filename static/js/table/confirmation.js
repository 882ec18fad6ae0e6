// This page answers a POST, so Back or a reload would end on the browser's warning about resending.
// They lead to the page that asked instead, whose address still holds the entry.
if (document.referrer) history.replaceState(null, "", document.referrer);
