"""The printed tables that players fill in: their list, and the grid."""
