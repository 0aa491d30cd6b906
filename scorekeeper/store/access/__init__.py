"""Who is let in: grants, invitations, links and rate limits."""
