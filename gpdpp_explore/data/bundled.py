"""The data sets in `files/`. Their sources and terms are in `files/CREDITS.md`."""

from pathlib import Path

import numpy as np

from .series import Series

FILES = Path(__file__).with_name("files")


def airline() -> Series:
    """International airline passengers, in thousands a month, from January 1949 (x = 1949.0) to December 1960."""
    year, month, passengers = np.loadtxt(FILES / "airline.csv", delimiter=",", skiprows=1, unpack=True)
    credit = "Box and Jenkins, Time Series Analysis: Forecasting and Control, Series G"
    return Series(year + (month - 1) / 12, passengers, "Year", "Passengers (thousands)", credit=credit)
