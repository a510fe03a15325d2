"""Classic stylometry: profiles, Delta, markers, disputed texts and phrases."""
