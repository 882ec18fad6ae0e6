"""What every page shares: middleware, limits and error pages."""
