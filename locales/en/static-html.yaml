# Parts of HTML files that no script or voter's language decides, so they are only in English.

boothLoading: Loading the election… If this stays, check your connection and reload the page.
checkNeedsJavaScript: This page needs JavaScript, because the ballot is checked on your own device.
sheetsTitle: Code sheets
