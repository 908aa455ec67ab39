"""Hidato: Numbrix, where consecutive numbers may also share just a corner."""

from gridwalk.models.genres.numbrix import Numbrix


class Hidato(Numbrix):
    name = "hidato"
    keys = {"moves": "king"}
    rule = "Number every open cell, from 1 up, so that each number shares a side or a corner with the next."
