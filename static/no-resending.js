// Makes Back and Reload open this page afresh. They would otherwise offer to send the form that it answered again.
history.replaceState(history.state, "", location.href);
