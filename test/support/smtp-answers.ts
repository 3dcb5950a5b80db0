/** Refusals in the words of real servers, shortened. Each row has the cause, the hook that gives it, and the answer. */
export const NOT_ABOUT_THE_RECIPIENT = [
  // Gmail and Google Workspace
  ["quota", "onMail", "550 5.4.5 Daily user sending limit exceeded. For more information on Gmail - gsmtp"],
  ["quota", "onRecipient", "550 5.4.5 Daily SMTP relay limit exceeded for user. - gsmtp"],
  ["rate", "onRecipient", "450 4.2.1 Peak SMTP relay limit exceeded for customer. - gsmtp"],
  ["relay", "onSender", "550 5.7.0 Mail relay denied [192.0.2.7]. Invalid credentials for relay - gsmtp"],
  ["login", "onSender", "530 5.7.0 Authentication Required. - gsmtp"],
  ["blocked", "onMail", "550 5.7.0 Mail sending denied. - gsmtp"],
  ["blocked", "onMail", "550 5.7.28 There is an unusual rate of unsolicited mail originating from your IP address."],
  ["letter", "onMail", "552 5.7.0 This message was blocked because its content presents a potential security issue."],
  ["server", "onMail", "421 4.3.0 Temporary System Problem. Try again later. - gsmtp"],
  // Microsoft 365
  ["quota", "onMail", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException; Failed to process"],
  ["quota", "onMail", "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; Actual verdict is RefuseQuota"],
  ["blocked", "onMail", "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; Actual verdict is Suspend"],
  ["sender", "onMail", "554 5.2.0 STOREDRV.Submission.Exception:SendAsDeniedException.MapiExceptionSendAsDenied"],
  ["server", "onMail", "554 5.2.0 STOREDRV.Submission.Exception:ObjectNotFoundException; Failed to process message"],
  ["quota", "onMail", "550 5.1.90 Your message can't be sent because you've reached your daily limit for recipients"],
  ["blocked", "onRecipient", "550 5.1.8 Access denied, bad outbound sender"],
  ["login", "onSender", "530 5.7.57 Client not authenticated to send mail."],
  ["rate", "onMail", "432 4.3.2 Concurrent connections limit exceeded."],
  ["relay", "onRecipient", "550 5.7.54 SMTP; Unable to relay recipient in non-accepted domain"],
  // Amazon SES
  ["quota", "onMail", "454 Throttling failure: Daily message quota exceeded."],
  ["rate", "onMail", "454 Throttling failure: Maximum sending rate exceeded."],
  [
    "sender",
    "onMail",
    "554 Message rejected: Email address is not verified. The following identities failed the check",
  ],
  ["blocked", "onMail", "554 Message rejected: Sending paused for this account."],
  ["server", "onMail", "451 Temporary service failure"],
  // Postfix, which keeps most refusals back until it has the recipient
  ["sender", "onRecipient", "553 5.7.1 <vote@example.org>: Sender address rejected: not owned by user office"],
  ["sender", "onRecipient", "550 5.1.0 <vote@example.org>: Sender address rejected: User unknown in virtual table"],
  ["login", "onRecipient", "553 5.7.1 <vote@example.org>: Sender address rejected: not logged in"],
  ["relay", "onRecipient", "454 4.7.1 <a@example.org>: Relay access denied"],
  ["relay", "onRecipient", "554 5.7.1 <unknown[192.0.2.7]>: Client host rejected: Access denied"],
  ["relay", "onRecipient", "504 5.5.2 <desk>: Helo command rejected: need fully-qualified hostname"],
  ["blocked", "onRecipient", "554 5.7.1 Service unavailable; Client host [192.0.2.7] blocked using list.example"],
  ["quota", "onRecipient", "554 5.7.1 <a@example.org>: Recipient address rejected: Email Sending Quota Exceeded"],
  ["rate", "onRecipient", "450 4.7.1 Error: too many recipients from 192.0.2.7"],
  ["tls", "onSender", "530 5.7.0 Must issue a STARTTLS command first"],
  ["server", "onRecipient", "451 4.3.5 Server configuration problem"],
  ["letter", "onMail", "552 5.3.4 Message size exceeds file system imposed limit"],
  // Exim
  ["quota", "onMail", "550 Domain example.org has exceeded the max emails per hour (100/100 (100%)) allowed."],
  ["relay", "onRecipient", "550 relay not permitted"],
  ["sender", "onRecipient", "550 Unrouteable address. Sender verify failed"],
  ["blocked", "onRecipient", "550 sender IP address 192.0.2.7 is locally blacklisted here."],
  ["letter", "onMail", "550 Classified as spam (score 7.1)"],
  ["server", "onRecipient", "451 Temporary local problem - please try later"],
];

/** Each row has the mail's state in place of a cause. */
export const ABOUT_THE_RECIPIENT = [
  ["refused", "onRecipient", "550 5.1.1 <quota@spam.example>: Recipient address rejected: User unknown"],
  ["refused", "onRecipient", "556 5.1.10 <a@spam.example>: Recipient address rejected: Domain spam.example does not"],
  ["refused", "onRecipient", "501 5.1.3 Bad recipient address syntax"],
  ["refused", "onRecipient", "552 5.2.2 The email account that you tried to reach is over quota. - gsmtp"],
  ["refused", "onRecipient", "552 Mailbox full: Quota exceeded"],
  ["refused", "onRecipient", "550 Unrouteable address"],
  ["refused", "onMail", "554 Transaction failed: Address contains illegal characters in user name"],
  ["deferred", "onRecipient", "450 4.1.2 <a@example.org>: Recipient address rejected: Domain not found"],
  ["deferred", "onRecipient", "450 4.2.1 The user you are trying to contact is receiving mail at a rate that prevents"],
  ["deferred", "onRecipient", "451 4.7.1 Greylisted, try again later"],
];
