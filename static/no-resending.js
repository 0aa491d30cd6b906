// Makes Back and Reload fetch this page again, and not offer to resend the form.
history.replaceState(history.state, "", location.href);
