"""Skills, attributes, specialties and resources."""
