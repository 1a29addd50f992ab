"""What people can do. Each use case checks who may, asks the rules, and writes in one transaction."""
