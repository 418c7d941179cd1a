"""Modules with enough in them to matter."""

GUARD = "\nif __name__ == '__main__':\n    print('started')\n"


def python(name, functions=8):
    body = "def {0}_{1}(x):\n    if x > {1}:\n        return x - {1}\n    return x\n\n"
    return "".join(body.format(name, number) for number in range(functions))


def javascript(name, functions=8):
    body = "export function {0}{1}(x) {{\n  if (x > {1}) return x - {1};\n  return x;\n}}\n"
    return "".join(body.format(name, number) for number in range(functions))
