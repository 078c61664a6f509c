"""Prints how a torch answers each misuse, so that the stand-in can be held against the real one."""

import json

import torch

MISUSES = [
    "torch.randn(2, 2).no_such_method()",
    "torch.no_such_function",
    "torch.cuda.no_such_function",
    "torch.randn(2, 2).sin(1)",
    "torch.randn(2, 2, colour=1)",
    "torch.randn(2.5)",
    "torch.device('gpu')",
    "torch.randn(2, 3) @ torch.randn(2, 3)",
    "torch.randn(2, 2) @ torch.randn(2, 2).double()",
    "torch.randn(2, 3) + torch.randn(2, 4)",
    "float(torch.randn(2, 2))",
    "torch.randn(2, 2).sum().backward()",
    "torch.randn(2, 2).requires_grad_().tanh().backward()",
    "torch.randn(2, 2).requires_grad_().numpy()",
    "torch.nn.functional.conv2d(torch.randn(1, 3, 8, 8), torch.randn(4, 2, 3, 3))",
    "torch.nn.functional.conv2d(torch.randn(1, 2, 8, 8).double(), torch.randn(4, 2, 3, 3))",
    "torch.nn.BatchNorm2d(4)(torch.randn(1, 3, 8, 8))",
    "torch.nn.LSTM(4, 8)(torch.randn(2, 1, 5))",
    "torch.cuda.get_device_name(torch.device('cpu'))",
    "torch.randn(2, 2).to('cuda:7')",
]
SOUND = ["float((torch.randn(2, 3) @ torch.randn(3, 4)).abs().max())", "torch.randn(2, 1) + torch.randn(2, 4)"]


def is_refused(code):
    try:
        eval(code, {"torch": torch})
    except Exception:
        return True
    return False


print(json.dumps([code for code in MISUSES + SOUND if is_refused(code) != (code in MISUSES)]))
