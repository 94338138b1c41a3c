"""What other sites show of this one: embedded pages, and the pictures in previews of links."""
