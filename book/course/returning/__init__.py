"""Sending marks and feedback back to the course platform.

exports     reads a gradebook export, finds its column, and writes it again
matching    says which of its rows is which student
upload      fills the column in, and names whatever it leaves
parcels     packs the feedback for Moodle's and Canvas's bulk upload
"""
