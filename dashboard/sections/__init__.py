"""The parts of pages that outgrew their scripts."""
