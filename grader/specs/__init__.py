"""From a YAML file to a checked exercise."""
