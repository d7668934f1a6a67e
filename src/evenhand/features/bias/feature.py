"""Registers the bias feature."""

from evenhand.features.bias.evaluator import evaluate
from evenhand.features.bias.image_workflow import BIAS_IMAGE
from evenhand.features.bias.options import BiasOptions
from evenhand.features.bias.result import BiasResult
from evenhand.features.bias.text_workflow import BIAS_TEXT
from evenhand.features.bias.vision_workflow import BIAS_IMAGE_VLM
from evenhand.features.shape import Feature

BIAS = Feature("bias", [BIAS_TEXT, BIAS_IMAGE_VLM, BIAS_IMAGE], BiasResult, evaluate, BiasOptions)
