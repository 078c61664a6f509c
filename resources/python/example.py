"""Trains a small network to tell two spirals apart, on the GPU if PyTorch has one."""

import math

import torch


def main() -> None:
    if torch.cuda.is_available():
        device, name = "cuda", torch.cuda.get_device_name()
    elif hasattr(torch, "xpu") and torch.xpu.is_available():
        device, name = "xpu", torch.xpu.get_device_name()
    else:
        device, name = "cpu", "CPU"
    print("PyTorch {}, training on: {}".format(torch.__version__, name))

    torch.manual_seed(0)
    labels = torch.arange(2000, device=device) % 2
    radius = 0.2 + torch.rand(2000, device=device)
    angle = radius * 5 + labels * math.pi
    points = torch.stack([radius * angle.cos(), radius * angle.sin()], dim=1)

    nn = torch.nn
    model = nn.Sequential(nn.Linear(2, 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 2)).to(device)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    for step in range(201):
        scores = model(points)
        loss = nn.functional.cross_entropy(scores, labels)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if step % 50 == 0:
            accuracy = (scores.argmax(dim=1) == labels).float().mean()
            print("step {:3}   loss {:.3f}   accuracy {:.0%}".format(step, loss.item(), accuracy.item()))


if __name__ == "__main__":
    main()
