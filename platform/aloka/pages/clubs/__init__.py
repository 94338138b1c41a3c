"""The pages of clubs. Each extends `clubs/frame.html`."""
