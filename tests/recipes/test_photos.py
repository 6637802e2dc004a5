import io

import numpy as np
import pytest
from PIL import ExifTags, Image

from painted_recipes import paint
from veg2vec.errors import InputError
from veg2vec.recipes import photos
from veg2vec.recipes.photos import decode_photo, open_photo, thumbnail

UPRIGHT = paint("tomato", "leek", "pizza", side=96)


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file


def difference(one, other):
    return np.abs(np.asarray(one, float) - np.asarray(other, float)).mean()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF", "TIFF"])
def test_a_photo_taken_sideways_is_turned_upright(format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    file = saved(UPRIGHT.rotate(90), format, exif=exif.tobytes())
    assert difference(decode_photo(file, "photo"), UPRIGHT) < 8


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_transparency_is_white(mode):
    clear = Image.new("RGBA", (20, 20), (0, 0, 0, 0)).convert(mode)
    assert decode_photo(saved(clear, "PNG"), "photo").getpixel((5, 5)) == (255, 255, 255)


def test_cmyk_and_16_bit_grey_keep_their_tones():
    assert difference(decode_photo(saved(UPRIGHT.convert("CMYK"), "JPEG"), "photo"), UPRIGHT) < 8
    grey = Image.fromarray(np.full((20, 20), 2**15, np.uint16))
    assert decode_photo(saved(grey, "PNG"), "photo").getpixel((5, 5)) == (128, 128, 128)


def test_a_108_megapixel_jpeg_is_scaled_down():
    photo = decode_photo(saved(Image.new("L", (12_000, 9000), 90), "JPEG"), "photo")
    assert (photo.size, photo.getpixel((5, 5))) == ((768, 576), (90, 90, 90))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: io.BytesIO(b"title,ingredients\n"), "is not an image"),
        (io.BytesIO, "is not an image"),
        (lambda: saved(UPRIGHT, "EPS"), "is not an image"),
        (lambda: io.BytesIO(saved(UPRIGHT, "JPEG").getvalue()[:-200]), "is a damaged image"),
        (lambda: saved(Image.new("1", (9000, 9000)), "PNG"), r"has too many pixels \(9000 x 9000\)"),
        (lambda: saved(Image.new("L", (2000, 2)), "PNG"), "is too narrow"),
    ],
)
def test_refusals_name_the_file_and_the_cause(make, message):
    with pytest.raises(InputError, match=f"^dinner.jpg {message}"):
        decode_photo(make(), "dinner.jpg")


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "film.jpg").open("wb") as file:
        file.truncate(photos.MAX_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit of 100 MB"):
        open_photo(tmp_path / "film.jpg")


def test_a_thumbnail_drops_the_cameras_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "a private name"
    photo = decode_photo(saved(UPRIGHT, "JPEG", exif=exif, comment="a private note"), "photo")
    assert b"private" not in thumbnail(photo)
