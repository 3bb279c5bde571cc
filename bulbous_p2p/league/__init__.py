"""A club's league and a player's own record, both from audited results."""
