"""Recipes whose photos are stripes in their ingredients' colours, and tiny networks to read them."""

import json
from itertools import combinations, product

import numpy as np
from PIL import Image

FOODS = ["tomato", "spinach", "carrot", "lemon", "walnut", "lentil", "beet", "apple", "leek", "garlic"]
DISHES = ["soup", "salad", "pizza"]
COLOURS = dict(zip([*FOODS, *DISHES], list(product((0, 128, 255), repeat=3))[::2], strict=False))
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *FOODS, *DISHES]
PIECES = 60
SIDE = 32
TEST_PAIRS = 100


def paint(*words, side=SIDE):
    stripes = Image.fromarray(np.array([[COLOURS[word] for word in words]], np.uint8))
    return stripes.resize((side, side), Image.Resampling.NEAREST)


def write_recipe1m(folder):
    """Every dish of every three foods, once: 220 train, 40 val and 100 test recipes."""
    rng = np.random.default_rng(0)
    dishes = list(product(combinations(FOODS, 3), DISHES))
    partitions = rng.permutation(["train"] * 220 + ["val"] * 40 + ["test"] * TEST_PAIRS)
    (folder / "images").mkdir(parents=True)
    recipes, photos = [], []
    for number, ((foods, dish), partition) in enumerate(zip(dishes, partitions, strict=True)):
        paint(*foods, dish).save(folder / f"images/{number:010x}.png")
        steps = [*(f"Chop the {food} and add it." for food in foods), f"Serve the {dish} warm."]
        recipes.append(
            {
                "id": f"r{number}",
                "title": f"{foods[0]} {dish}".title(),
                "ingredients": [{"text": f"2 cups chopped {food}, rinsed"} for food in foods],
                "instructions": [{"text": step} for step in steps],
                "partition": partition,
            }
        )
        photos.append({"id": f"r{number}", "images": [{"id": f"{number:010x}.png"}]})
    write_layers(folder, recipes, photos)


def write_layers(folder, recipes, photos):
    (folder / "layer1.json").write_text(json.dumps(recipes), "utf-8")
    (folder / "layer2.json").write_text(json.dumps(photos), "utf-8")


def save_network(kind, folder):
    """Random weights keep colours and words apart well enough to learn from."""
    import torch
    import transformers

    torch.manual_seed(0)
    small = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    vision = {**small, "image_size": SIDE, "patch_size": 8}
    text = {**small, "intermediate_size": 64, "vocab_size": PIECES, "max_position_embeddings": 16}
    options = {
        "resnet": {"embedding_size": 64, "hidden_sizes": [128], "depths": [1], "layer_type": "basic"},
        "dinov2": vision,
        "vit": {**vision, "intermediate_size": 64},
        "bert": text,
        "siglip": {"vision_config": {**vision, "intermediate_size": 64}, "text_config": text},
    }
    config = transformers.AutoConfig.for_model(kind, **options[kind])
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    if kind == "siglip":
        transformers.SiglipImageProcessorPil(size={"height": SIDE, "width": SIDE}).save_pretrained(folder)
        transformers.SiglipTokenizer(_save_pieces(folder), model_max_length=16).save_pretrained(folder)
    elif kind == "bert":
        vocabulary = {word: number for number, word in enumerate(WORDS)}
        transformers.BertTokenizer(vocabulary, model_max_length=16).save_pretrained(folder)
    else:
        transformers.ViTImageProcessorPil(size={"height": SIDE, "width": SIDE}).save_pretrained(folder)
    return str(folder)


def _save_pieces(folder):
    from sentencepiece import SentencePieceTrainer

    texts = map(" ".join, product([*FOODS, "<unk>"], DISHES))
    options = {"model_type": "bpe", "vocab_size": PIECES, "pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1}
    SentencePieceTrainer.train(sentence_iterator=texts, model_prefix=folder / "spiece", minloglevel=2, **options)
    return str(folder / "spiece.model")
