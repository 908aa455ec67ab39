"""The named puzzles. Each is a short file that turns clues into a few shared rules."""

from gridwalk.models.genres.genre import Genre
from gridwalk.models.genres.masyu import Masyu
from gridwalk.models.genres.number_snake import NumberSnake
from gridwalk.models.genres.numberlink import Flow, Numberlink
from gridwalk.models.genres.numbrix import Hidato, Numbrix
from gridwalk.models.genres.simple_loop import SimpleLoop
from gridwalk.models.genres.slitherlink import Slitherlink
from gridwalk.models.genres.snake import Snake
from gridwalk.models.genres.yajilin import Yajilin
from gridwalk.models.genres.zip import Zip

GENRES: dict[str, Genre] = {
    genre.name: genre
    for genre in (
        Hidato(),
        Numbrix(),
        Zip(),
        NumberSnake(),
        SimpleLoop(),
        Masyu(),
        Slitherlink(),
        Yajilin(),
        Snake(),
        Numberlink(),
        Flow(),
    )
}
