# What the ballot box shows a browser when it has no election's page to give.

welcome:
  heading: This is an online ballot box
  advice: To vote, open the link in your invitation.
notFound:
  heading: There is no page at this address
  advice: Open the link in your invitation. If you typed it, check every character.
unavailable:
  heading: The ballot box is not working just now
  advice: Reload this page in a few minutes. If it stays like this, tell the organiser.
