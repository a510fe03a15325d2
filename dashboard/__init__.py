"""The Streamlit pages. They show results and hold no analysis."""
