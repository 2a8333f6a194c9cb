"""The pages of the Insights screen."""
