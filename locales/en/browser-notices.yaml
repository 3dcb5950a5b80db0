# For a browser that cannot run a page. The build puts them into the HTML, in all languages at once.

needsJavaScript: This page needs JavaScript, because your vote is encrypted on your own device.
tooOld: This browser is too old for this page. Update it, or open your link in another browser or on another device.
