"""Two contracts for import-linter, which pyproject.toml applies.

Its graph counts the imports inside functions and those that are only for types.
"""

from importlinter import Contract, ContractCheck, fields, output


class Limit(Contract):
    """Holds groups of files to a size. A subclass says what a group is."""

    packages = fields.ListField(subfield=fields.StringField())
    most_files = fields.StringField()

    def check(self, graph, verbose):
        modules = set(self.packages)
        for package in self.packages:
            modules |= graph.find_descendants(package)
        groups = self.groups(graph, modules)
        too_large = [sorted(group) for group in groups if len(group) > int(self.most_files)]
        return ContractCheck(kept=not too_large, metadata={"too_large": too_large})

    def render_broken_contract(self, check):
        for group in check.metadata["too_large"]:
            output.print_error(f"{len(group)} files: {', '.join(group)}")
            output.new_line()


class SmallCircles(Limit):
    def groups(self, graph, modules):
        """A circle is all the files that lead to each other through imports."""
        reached = {module: graph.find_upstream_modules(module) for module in modules}
        return {
            frozenset(other for other in imported if module in reached.get(other, ())) | {module}
            for module, imported in reached.items()
        }


class SmallFolders(Limit):
    def groups(self, graph, modules):
        folders = {module for module in modules if graph.find_children(module)}
        return [graph.find_children(folder) - folders for folder in folders]
