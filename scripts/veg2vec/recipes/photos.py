"""Photos as people take them, turned into small upright RGB images."""

import io
import warnings
from pathlib import Path
from typing import IO

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from veg2vec.errors import InputError

FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
MAX_BYTES = 100 * 2**20
MAX_JPEG_PIXELS = 210_000_000
# A JPEG is scaled down while it is decoded; the other formats are decoded whole.
MAX_DECODED_PIXELS = 65_000_000
# Backbones scale the short side, so a sliver would grow enormous.
MAX_ASPECT_RATIO = 20
_WORKING_SIDE = 768
_THUMBNAIL_SIDE = 240

register_heif_opener()
# Pillow's own limit is below the 200 megapixels of today's phones.
Image.MAX_IMAGE_PIXELS = MAX_JPEG_PIXELS
warnings.simplefilter("error", Image.DecompressionBombWarning)


def open_photo(path: Path) -> Image.Image:
    """The photo in a file."""
    try:
        with path.open("rb") as file:
            return decode_photo(file, str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def decode_photo(file: IO[bytes], name: str) -> Image.Image:
    """The photo in a stream that holds any of `FORMATS`."""
    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_BYTES >> 20} MB")
    try:
        with Image.open(file, formats=FORMATS) as image:
            _check_size(image, name)
            return upright_rgb(image)
    except UnidentifiedImageError:
        raise InputError(f"{name} is not an image in any of these formats: {', '.join(FORMATS)}") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise InputError(f"{name} has too many pixels; scale it down") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise InputError(f"{name} is a damaged image: {' '.join(str(error).split())}") from None


def upright_rgb(image: Image.Image) -> Image.Image:
    """A small copy, with its EXIF rotation applied and any transparency shown as white."""
    image.load()
    orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    if image.mode.startswith("I;16"):
        # Converting would clip 16-bit grey to white.
        image = image.convert("I").point(lambda value: value / 256)
    small = image.convert("RGBA" if image.has_transparency_data else "RGB")
    small.thumbnail((_WORKING_SIDE, _WORKING_SIDE))
    # Only the rotation is carried over: some cameras write tags that Pillow cannot write back.
    small.info.clear()
    small.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(small, in_place=True)
    if small.mode == "RGB":
        return small
    return Image.alpha_composite(Image.new("RGBA", small.size, "white"), small).convert("RGB")


def thumbnail(photo: Image.Image) -> bytes:
    """A small JPEG, without the original's metadata."""
    small = photo.copy()
    small.thumbnail((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE))
    file = io.BytesIO()
    small.save(file, "JPEG", quality=80)
    return file.getvalue()


def _check_size(image: Image.Image, name: str) -> None:
    width, height = image.size
    image.draft(None, (_WORKING_SIDE, _WORKING_SIDE))
    if width * height > MAX_JPEG_PIXELS or image.width * image.height > MAX_DECODED_PIXELS:
        raise InputError(f"{name} has too many pixels ({width} x {height}); scale it down")
    if max(width, height) > MAX_ASPECT_RATIO * min(width, height):
        raise InputError(f"{name} is too narrow for a photo ({width} x {height})")
