"""Hidato: Numbrix, where consecutive numbers may also share just a corner."""

from gridwalk.models.genres.numbrix import Numbrix


class Hidato(Numbrix):
    name = "hidato"
    keys = {"moves": "king"}
