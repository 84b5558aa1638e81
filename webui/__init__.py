"""The Django site: accounts, leagues, pages and the API."""
