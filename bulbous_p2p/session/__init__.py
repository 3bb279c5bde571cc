"""A running table: joins the protocol to the disk, the network, the bots and a client."""
