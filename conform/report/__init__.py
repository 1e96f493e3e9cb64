"""Reports: one module per format, each reading only the results document.

What a report says is composed once, as the blocks of `blocks.py`. A format only draws them.
"""
